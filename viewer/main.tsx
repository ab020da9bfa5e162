import './page.css';

document.body.append('The page is on its way.');
